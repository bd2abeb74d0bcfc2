// SPDX-License-Identifier: LGPL-2.1-or-later

// What the GIR cannot say.
[CCode (cheader_filename = "gassoc/gassoc.h")]
namespace Gassoc {
  [CCode (cname = "gassoc_private_typed_key", ref_function = "g_atomic_rc_box_acquire", unref_function = "g_atomic_rc_box_release", has_type_id = false)]
  public class TypedKey<T> {
    [CCode (cname = "gassoc_private_typed_key_new", has_construct_function = false)]
    public TypedKey (string name, Gassoc.Policy policy = Gassoc.Policy.RETAIN);
    [CCode (cname = "gassoc_private_typed_key_intern", has_construct_function = false)]
    public TypedKey.intern (string name, Gassoc.Policy policy = Gassoc.Policy.RETAIN);

    [CCode (cname = "gassoc_private_typed_key_get_key")]
    public unowned Gassoc.Key untyped ();
    [CCode (cname = "gassoc_private_typed_key_get")]
    public T get (GLib.Object object);
    [CCode (cname = "gassoc_private_typed_key_set")]
    public void set (GLib.Object object, T value);
    [CCode (cname = "gassoc_private_typed_key_has")]
    public bool contains (GLib.Object object);
    [CCode (cname = "gassoc_private_typed_key_remove")]
    public bool remove (GLib.Object object);
  }

  [CCode (has_typedef = false)]
  public delegate T Getter<T> (GLib.Object object);
  [CCode (has_typedef = false)]
  public delegate void Setter<T> (GLib.Object object, T value);
  [CCode (has_typedef = false)]
  public delegate void Watcher<T> (GLib.Object object, T old_value, T new_value);
  [CCode (has_typedef = false)]
  public delegate T Coercion<T> (GLib.Object object, T value);

  // In these the type argument must be the key's type, which a write checks when it runs.
  [CCode (cname = "gassoc_private_set")]
  public void set<T> (GLib.Object object, Gassoc.Key key, T value, Gassoc.Policy policy = Gassoc.Policy.RETAIN);
  [CCode (simple_generics = true)]
  public unowned T? get<T> (GLib.Object object, Gassoc.Key key);
  [CCode (simple_generics = true)]
  public T? dup<T> (GLib.Object object, Gassoc.Key key);
  [CCode (simple_generics = true)]
  public T? steal<T> (GLib.Object object, Gassoc.Key key);
  [CCode (simple_generics = true)]
  public unowned T? ensure<T> (GLib.Object object, Gassoc.Key key, Gassoc.ValueFactory<T> factory);
  [CCode (cname = "gassoc_private_compare_and_set")]
  public bool compare_and_set<T> (GLib.Object object, Gassoc.Key key, T? expected, T? value, Gassoc.Policy policy = Gassoc.Policy.RETAIN);

  [CCode (cname = "gassoc_private_type_set")]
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
    // valac writes a lambda without the callback's const, or with a narrower result. C refuses that
    // unless it is cast, which is what naming the type does.
    public void add_adapter (GLib.Type iface, [CCode (type = "GassocFactory")] owned Gassoc.Factory factory);
    public void add_class_method_func (Gassoc.Selector selector, [CCode (type = "GassocClassMethodFunc")] owned Gassoc.ClassMethodFunc func);
    public void add_method_func (Gassoc.Selector selector, [CCode (type = "GassocMethodFunc")] owned Gassoc.MethodFunc func);
    public void add_setter (string name, [CCode (type = "GassocSetFunc")] owned Gassoc.SetFunc @set);
    public void on_changed (string property, [CCode (type = "GassocChangedFunc")] owned Gassoc.ChangedFunc func);
    public void set_accumulator (string name, [CCode (type = "GSignalAccumulator")] owned Gassoc.Accumulator accumulator);

    [CCode (cname = "gassoc_private_add_stored")]
    public Gassoc.TypedKey<T> add_stored<T> (string name, T default_value, Gassoc.Policy policy = Gassoc.Policy.RETAIN);
    [CCode (cname = "gassoc_private_add_computed")]
    public void add_computed<T> (string name, owned Gassoc.Getter<T> getter, owned Gassoc.Setter<T>? setter = null);
    [CCode (cname = "gassoc_private_watch", simple_generics = true)]
    public void watch<T> (Gassoc.TypedKey<T> property, owned Gassoc.Watcher<T> watcher);
    [CCode (cname = "gassoc_private_coerce", simple_generics = true)]
    public void coerce<T> (Gassoc.TypedKey<T> property, owned Gassoc.Coercion<T> coercion);
  }
}
