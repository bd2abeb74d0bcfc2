// SPDX-License-Identifier: LGPL-2.1-or-later

// An association and a category from Vala.

void main () {
  var info = new FileInfo ();
  var note = new Gassoc.Key.intern ("note", typeof (string));
  Gassoc.set<string> (info, note, "Read me first", Gassoc.Policy.COPY);
  assert (Gassoc.get<string> (info, note) == "Read me first");

  var category = new Gassoc.Category ("app", typeof (FileInfo));
  category.add_getter ("app-note", typeof (string), (object, ref value) => {
    value.set_string (Gassoc.get<string> (object, note));
  });
  try {
    category.install ();
  } catch (Error failure) {
    error ("%s", failure.message);
  }

  string text;
  info.get ("app-note", out text);
  assert (text == "Read me first");
}
