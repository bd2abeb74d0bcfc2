# SPDX-License-Identifier: LGPL-2.1-or-later

"""Times gassoc beside get_property and set_property, by the method and in the rows of bench.c."""

import statistics
import timeit
import weakref

import gi

gi.require_version("Gassoc", "1.0")
from gi.repository import Gassoc, Gio, GObject  # noqa: E402

ROUNDS = 21
ROUND_SECONDS = 0.005
TARGET = 0.8


for target in (Gio.Application, Gio.FileInfo):
    @Gassoc.category("app", target)
    class App:
        app_number = GObject.Property(type=int)


class Holder(GObject.Object):
    """No C class has a property for Python objects."""

    thing = GObject.Property()


owner, info, holder, thing = Gio.Application(), Gio.FileInfo(), Holder(), []
client, resolver = Gio.SocketClient(), Gio.SimpleProxyResolver()
number, text, child, anything = (Gassoc.Key.new("bench", gtype)
                                 for gtype in (int, str, GObject.Object, object))

SET_INT = "owner.set_property('inactivity-timeout', 3)"
GET_INT = "owner.get_property('inactivity-timeout')"
ROWS = [
    ("set_value, int", "Gassoc.set_value(owner, number, 3, Gassoc.Policy.RETAIN)", SET_INT),
    ("get_value, int", "Gassoc.get_value(owner, number)", GET_INT),
    ("set_value, string", "Gassoc.set_value(owner, text, '/a', Gassoc.Policy.COPY)",
     "owner.set_property('resource-base-path', '/a')"),
    ("get_value, string", "Gassoc.get_value(owner, text)",
     "owner.get_property('resource-base-path')"),
    ("set_value, object", "Gassoc.set_value(owner, child, resolver, Gassoc.Policy.RETAIN)",
     "client.set_property('proxy-resolver', resolver)"),
    ("get_value, object", "Gassoc.get_value(owner, child)",
     "client.get_property('proxy-resolver')"),
    ("set_value, Python object", "Gassoc.set_value(owner, anything, thing, Gassoc.Policy.RETAIN)",
     "holder.set_property('thing', thing)"),
    ("get_value, Python object", "Gassoc.get_value(owner, anything)",
     "holder.get_property('thing')"),
    ("set an attribute, injected int", "owner.app_number = 3", SET_INT),
    ("get an attribute, injected int", "owner.app_number", GET_INT),
    ("get_property, injected int", "owner.get_property('app-number')", GET_INT),
    ("set_property, injected into GFileInfo", "info.set_property('app-number', 3)", SET_INT),
    # PyGObject first searches the class's properties in the typelib, and here finds none.
    ("set_property, injected into GApplication", "owner.set_property('app-number', 3)", SET_INT),
]

table = weakref.WeakKeyDictionary()
KEY_TARGET = 2.0
KEY_ROWS = [
    ("key[o] = v, Python object", "anything[info] = thing", "table[info] = thing"),
    ("key[o], Python object", "anything[info]", "table[info]"),
    ("key[o] = v, int", "number[info] = 3", "table[info] = 3"),
    ("key[o], int", "number[info]", "table[info]"),
    ("key[o] = v, then key[o], zero", "number[info] = 0; number[info]",
     "table[info] = 0; table[info]"),
    ("key[o] = v, string", "text[info] = '/a'", "table[info] = '/a'"),
    ("key[o], string", "text[info]", "table[info]"),
]


def compare(*statements):
    """Returns the median time of each statement in nanoseconds, after they have taken turns."""
    timers = [timeit.Timer(statement, globals=globals()) for statement in statements]
    counts = [int(ROUND_SECONDS * 1000 / min(timer.repeat(3, 1000))) for timer in timers]
    rounds = [[timer.timeit(count) / count for timer, count in zip(timers, counts)]
              for _ in range(ROUNDS)]
    return [statistics.median(times) * 1e9 for times in zip(*rounds)]


def print_row(work, statement, label, baseline, target):
    ours, theirs = compare(statement, baseline)
    verdict = f"{target:.2f}x{'' if theirs / ours >= target else ' MISS'}"
    print(f"| {work:44} | {ours:8.1f} ns | {label:36} | {theirs:8.1f} ns | "
          f"{theirs / ours:6.2f}x | {verdict:11} |")


def main():
    print(f"## Python (PyGObject {gi.__version__})")
    print(f"| {'Work':44} | {'gassoc':>11} | {'Baseline':36} | {'':11} | {'Ratio':>7} | "
          f"{'Target':11} |")
    print("| --- | ---: | --- | ---: | ---: | --- |")
    for work, statement, baseline in ROWS:
        receiver, call = baseline.split("(")[0].split(".")
        label = f"{call}, {'of a Python class' if receiver == 'holder' else 'native'}"
        print_row(work, statement, label, baseline, TARGET)
    for work, statement, baseline in KEY_ROWS:
        print_row(work, statement, "WeakKeyDictionary", baseline, KEY_TARGET)


if __name__ == "__main__":
    main()
