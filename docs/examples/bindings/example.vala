// SPDX-License-Identifier: LGPL-2.1-or-later

// A key and a category from Vala.

void run () throws Error {
  var info = new FileInfo ();

  var note = new Gassoc.TypedKey<string>.intern ("note");
  note.set (info, "Read me first");
  assert (note.get (info) == "Read me first");

  var category = new Gassoc.Category ("app", typeof (FileInfo));
  var rating = category.add_stored<int> ("app-rating", 3);
  category.coerce<int> (rating, (object, value) => int.min (value, 5));
  category.add_computed<string> ("app-text", (object) => @"$(note[object]): $(rating[object])");

  var times = new Gassoc.Selector.intern ("app-times", typeof (int), { typeof (int) });
  category.add_method_func (times, (object, args) => rating[object] * (int) args[0]);
  category.install ();

  string text;
  Value product;
  rating[info] = 9;
  info.get ("app-text", out text);
  Gassoc.invoke_method (info, Type.NONE, times, { 2 }, out product);
  assert (text == "Read me first: 5" && (int) product == 10);

  category.uninstall ();
}

void main () {
  try {
    run ();
  } catch (Error failure) {
    error ("%s", failure.message);
  }
}
