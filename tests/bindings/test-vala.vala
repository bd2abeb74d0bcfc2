// SPDX-License-Identifier: LGPL-2.1-or-later

[CCode (cheader_filename = "peer.h")]
extern uint64 peer_heap_in_use ();

class Item : Object {
  public static int alive;

  construct {
    alive++;
  }

  ~Item () {
    alive--;
  }
}

[CCode (has_target = false)]
delegate int Scale (Object object, int number);

int triple (Object object, int number) {
  return 3 * number;
}

void test_generic_access () {
  var owner = new Object ();
  var text = new Gassoc.Key.intern ("text", typeof (string));
  var item = new Gassoc.Key ("item", typeof (Item));

  Gassoc.set<string> (owner, text, "note");
  assert (Gassoc.get<string> (owner, text) == "note");
  assert (Gassoc.compare_and_set<string> (owner, text, Gassoc.get<string> (owner, text), "new"));
  assert (Gassoc.steal<string> (owner, text) == "new" && !Gassoc.has (owner, text));

  unowned Item made = Gassoc.ensure<Item> (owner, item, () => new Item ());
  Item? kept = Gassoc.dup<Item> (owner, item);
  assert (kept == made && Item.alive == 1);
  Gassoc.set<Item> (owner, item, kept, Gassoc.Policy.WEAK);
  kept = null;
  assert (Gassoc.get<Item> (owner, item) == null && Item.alive == 0);

  Gassoc.type_set<string> (typeof (Object), text, "inherited");
  assert (Gassoc.type_get<string> (typeof (Item), text) == "inherited");
  assert (Gassoc.type_dup<string> (typeof (Item), text) == "inherited");
}

void test_category () {
  var category = new Gassoc.Category ("app", typeof (Item));
  var pspec = new ParamSpecInt ("app-half", "Half", "", 0, 50, 2, ParamFlags.READWRITE);
  unowned var half = category.add_property (pspec, Gassoc.Policy.ASSIGN);
  Gassoc.Selector selector;

  category.add_getter ("app-whole", typeof (int), (object, ref value) => {
    value.set_int (2 * Gassoc.get_int (object, half));
  });
  category.add_setter ("app-whole", (object, value) => {
    Gassoc.set_int (object, half, value.get_int () / 2);
  });
  category.add_signal ("app-asked", SignalFlags.RUN_LAST, typeof (int), { typeof (int) });
  category.set_default_handler ("app-asked", Gassoc.floating_closure ((Callback) triple));
  category.set_accumulator ("app-asked", (hint, ref total, returned) => {
    total.set_int (total.get_int () + returned.get_int ());
    return true;
  });
  category.add_adapter (typeof (ListModel), (object) => new ListStore (typeof (Item)));

  try {
    selector = new Gassoc.Selector.intern ("app-scale", typeof (int), { typeof (int) });
    category.add_method (selector, (Callback) triple);
    category.install ();
  } catch (Error error) {
    GLib.error ("%s", error.message);
  }
  pspec = null;
  category = null;

  var item = new Item ();
  int number;
  item.set ("app-whole", 10);
  item.get ("app-whole", out number);
  assert (number == 10 && Gassoc.get_int (item, half) == 5);
  assert (item.get_class ().find_property ("app-half").get_nick () == "Half");
  assert (((Scale) Gassoc.lookup_method (typeof (Item), selector)) (item, 2) == 6);
  assert (Gassoc.adapt (item, typeof (ListModel)) is ListStore);

  Signal.connect (item, "app-asked", (Callback) triple, null);
  Signal.emit_by_name (item, "app-asked", 2, out number);
  assert (number == 12);
}

void test_errors () {
  var key = new Gassoc.Key ("small", typeof (int));

  try {
    Gassoc.try_set_value (new Object (), key, "text", Gassoc.Policy.RETAIN);
    assert_not_reached ();
  } catch (Error error) {
    assert (error is Gassoc.Error.REFUSED && "'small'" in error.message);
  }
}

void test_leaks () {
  var text = new Gassoc.Key ("text", typeof (string));
  var item = new Gassoc.Key ("item", typeof (Item));
  uint64 before = 0;

  for (int i = -1000; i < 100000; i++) {
    var owner = new Object ();
    Value value;

    if (i == 0)
      before = peer_heap_in_use ();
    Gassoc.set<string> (owner, text, i.to_string ());
    Gassoc.set<Item> (owner, item, new Item ());
    Gassoc.get_value (owner, text, out value);
    assert (Gassoc.dup<string> (owner, text) == (string) value);
    assert (Gassoc.dup<Item> (owner, item) == Gassoc.steal<Item> (owner, item));
  }

  assert (Item.alive == 0);
  assert (peer_heap_in_use () < before + 100000);
}

int main (string[] args) {
  Test.init (ref args);
  Test.add_func ("/vala/generic-access", test_generic_access);
  Test.add_func ("/vala/category", test_category);
  Test.add_func ("/vala/errors", test_errors);
  Test.add_func ("/vala/leaks", test_leaks);
  return Test.run ();
}
