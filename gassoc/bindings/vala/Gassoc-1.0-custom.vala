// SPDX-License-Identifier: LGPL-2.1-or-later

// What the GIR cannot say. In the generic calls, the type argument must be the key's type.
[CCode (cheader_filename = "gassoc/gassoc.h")]
namespace Gassoc {
  [CCode (simple_generics = true)]
  public void set<T> (GLib.Object object, Gassoc.Key key, T value, Gassoc.Policy policy = Gassoc.Policy.RETAIN);
  [CCode (simple_generics = true)]
  public unowned T? get<T> (GLib.Object object, Gassoc.Key key);
  [CCode (simple_generics = true)]
  public T? dup<T> (GLib.Object object, Gassoc.Key key);
  [CCode (simple_generics = true)]
  public T? steal<T> (GLib.Object object, Gassoc.Key key);
  [CCode (simple_generics = true)]
  public unowned T? ensure<T> (GLib.Object object, Gassoc.Key key, Gassoc.ValueFactory<T> factory);
  [CCode (simple_generics = true)]
  public bool compare_and_set<T> (GLib.Object object, Gassoc.Key key, T? expected, T? value, Gassoc.Policy policy = Gassoc.Policy.RETAIN);

  [CCode (simple_generics = true)]
  public void type_set<T> (GLib.Type type, Gassoc.Key key, T value, Gassoc.Policy policy = Gassoc.Policy.RETAIN);
  [CCode (simple_generics = true)]
  public unowned T? type_get<T> (GLib.Type type, Gassoc.Key key);
  [CCode (simple_generics = true)]
  public T? type_dup<T> (GLib.Type type, Gassoc.Key key);

  [CCode (cname = "GassocFactory", simple_generics = true)]
  public delegate T ValueFactory<T> (GLib.Object object);

  // GLib.SignalAccumulator, as Vala binds it, has no user data.
  [CCode (cname = "GSignalAccumulator")]
  public delegate bool Accumulator (GLib.SignalInvocationHint hint, ref GLib.Value total, GLib.Value returned);

  // For a default handler: Vala's GLib has no way to make a closure of a function. The result is
  // floating, and the category takes it over.
  [CCode (cname = "g_cclosure_new")]
  public unowned GLib.Closure floating_closure (GLib.Callback function, void* user_data = null, GLib.ClosureNotify? destroy = null);

  public sealed class Category : GLib.Object {
    public void set_accumulator (string name, owned Gassoc.Accumulator accumulator);
  }
}
