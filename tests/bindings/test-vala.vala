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
  ParamSpec pspec = new ParamSpecInt ("app-half", "Half", "", 0, 50, 2, ParamFlags.READWRITE);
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

enum Shade { LIGHT, DARK }

void test_typed_keys () {
  var owner = new Object ();
  var count = new Gassoc.TypedKey<int> ("count");
  var maybe = new Gassoc.TypedKey<int?> ("maybe");
  var large = new Gassoc.TypedKey<int64?> ("large");
  var ratio = new Gassoc.TypedKey<double?> ("ratio");
  var flag = new Gassoc.TypedKey<bool> ("flag");
  var small = new Gassoc.TypedKey<uchar> ("small");
  var shade = new Gassoc.TypedKey<Shade> ("shade");
  var type = new Gassoc.TypedKey<Type> ("type");
  var text = new Gassoc.TypedKey<string>.intern ("typed-text");
  var bytes = new Gassoc.TypedKey<Bytes> ("bytes");
  var item = new Gassoc.TypedKey<Item> ("item", Gassoc.Policy.WEAK);
  Item? kept = new Item ();

  assert (!(owner in count) && count[owner] == 0 && text[owner] == null);
  count.set (owner, -5);
  maybe[owner] = -6;
  large[owner] = int64.MAX;
  ratio[owner] = 0.25;
  flag[owner] = true;
  small[owner] = 200;
  shade[owner] = Shade.DARK;
  type[owner] = typeof (Item);
  text[owner] = "typed";
  bytes[owner] = new Bytes ("ab".data);
  item[owner] = kept;

  assert (count.get (owner) == -5 && Gassoc.get_int (owner, count.untyped ()) == -5);
  assert (maybe[owner] == -6 && large[owner] == int64.MAX && ratio[owner] == 0.25);
  assert (flag[owner] && small[owner] == 200 && shade[owner] == Shade.DARK);
  assert (type[owner] == typeof (Item) && bytes[owner].length == 2 && item[owner] == kept);
  assert (Gassoc.get<string> (owner, new Gassoc.Key.intern ("typed-text", typeof (string))) == "typed");

  kept = null;
  maybe[owner] = null;
  assert (!(owner in item) && !(owner in maybe) && count.remove (owner) && !(owner in count));
}

void test_wrong_type_argument () {
  var owner = new Object ();
  var text = new Gassoc.Key ("text", typeof (string));

  for (int i = 0; i < 3; i++)
    Test.expect_message ("Gassoc", LogLevelFlags.LEVEL_CRITICAL, "*gchararray*the value's is gint*");
  Gassoc.set (owner, text, 42);
  Gassoc.type_set (typeof (Item), text, 42);
  assert (!Gassoc.compare_and_set<int> (owner, text, 0, 42));
  Test.assert_expected_messages ();
}

class Branch : Object {
  public Branch? parent { get; set; }
  public unowned Branch? child;
}

void test_lambdas () throws Error {
  var category = new Gassoc.Category ("app", typeof (Branch));
  var selector = new Gassoc.Selector.intern ("app-times", typeof (int64), { typeof (int) });
  var log = new StringBuilder ();
  var level = category.add_stored<int> ("app-level", 1);
  var label = category.add_stored<string> ("app-label", "none");
  var mark = category.add_stored<int> ("app-mark", 0);

  category.set_listed ("app-level");
  category.set_inherited ("app-level");
  category.set_tree ("parent", (object) => ((Branch) object).parent,
                     (object, position) => position == 0 ? ((Branch) object).child : null);
  category.coerce<int> (level, (object, value) => int.min (value, 9));
  category.coerce<string> (label, (object, value) => value.up ());
  category.watch<int> (level, (object, before, now) => log.append (@"$before>$now "));
  category.set_coercion ("app-mark", (object, ref value) => value.set_int (value.get_int ().abs ()));
  category.on_changed ("app-mark", (object, before, now) => log.append (@"mark=$((int) now) "));
  category.add_computed<double?> ("app-half", (object) => level[object] / 2.0,
                                  (object, value) => { level[object] = (int) (2 * value); });
  category.add_computed<string> ("app-text", (object) => @"$(label[object]) $(level[object])");
  category.add_method_func (selector, (object, args) => level[object] * (int) args[0]);
  category.add_class_method_func (selector, (type, args) => type.name ().length * (int) args[0]);
  category.on_constructed ((object) => log.append ("made "));
  category.on_dispose ((object) => log.append ("gone "));
  category.install ();

  var root = new Branch ();
  var leaf = new Branch () { parent = root };
  double half;
  string text;
  Value result;

  root.child = leaf;
  root.set ("app-half", 50.0);
  label[leaf] = "leaf";
  mark[leaf] = -4;
  leaf.get ("app-half", out half, "app-text", out text);
  assert (half == 4.5 && text == "LEAF 9" && label[root] == "none");
  assert (root.get_class ().list_properties ().length == 2);

  Gassoc.invoke_method (leaf, Type.NONE, selector, { 2 }, out result);
  assert ((int64) result == 18);
  Gassoc.invoke_class_method (typeof (Branch), Type.NONE, selector, { 2 }, out result);
  assert ((int64) result == 12);

  root.child = null;
  leaf = null;
  category.uninstall ();
  assert (root.get_class ().find_property ("app-level") == null && level[root] == 1);
  root = null;
  assert (log.str == "made made 1>9 1>9 mark=4 gone ");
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
  var words = new Gassoc.TypedKey<string> ("words");
  var large = new Gassoc.TypedKey<int64?> ("large");
  uint64 before = 0;

  for (int i = -1000; i < 100000; i++) {
    var owner = new Object ();
    Value value;

    if (i == 0)
      before = peer_heap_in_use ();
    Gassoc.set<string> (owner, text, i.to_string ());
    Gassoc.set<Item> (owner, item, new Item ());
    words[owner] = i.to_string ();
    large[owner] = words[owner].length;
    assert (large[owner] > 0);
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
  Test.add_func ("/vala/typed-keys", test_typed_keys);
  Test.add_func ("/vala/wrong-type-argument", test_wrong_type_argument);
  Test.add_func ("/vala/lambdas", () => {
    try {
      test_lambdas ();
    } catch (Error error) {
      GLib.error ("%s", error.message);
    }
  });
  Test.add_func ("/vala/errors", test_errors);
  Test.add_func ("/vala/leaks", test_leaks);
  return Test.run ();
}
