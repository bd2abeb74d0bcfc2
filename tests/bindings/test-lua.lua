-- SPDX-License-Identifier: LGPL-2.1-or-later

-- Lua has no overrides, so this checks that the GIR is enough by itself.

local lgi = require 'lgi'
local Gassoc, Gio, GObject = lgi.require('Gassoc', '1.0'), lgi.Gio, lgi.GObject
local Type = GObject.Type

local function int(number)
  return GObject.Value(Type.INT, number)
end

local function closure(func)
  return GObject.Closure(func)
end

local info, log = Gio.FileInfo(), {}

local note = Gassoc.Key.intern('note', Type.STRING)
assert(Gassoc.set_value(info, note, GObject.Value(Type.STRING, 'noted'), 'COPY'))
local found, value = Gassoc.get_value(info, note)
assert(found == true and value.value == 'noted')

local accepted, failure = Gassoc.set_value(info, note, int(1), 'COPY')
assert(not accepted and tostring(failure):find('does not fit'))

found, value = Gassoc.type_get_value(Gio.FileInfo, Gassoc.Key.new('unset', Type.INT))
assert(found == false and value.value == 0)

local category = Gassoc.Category.new('app', Gio.FileInfo)
local rating = category:add('app-rating', Type.INT, int(3), 'RETAIN')
local times = Gassoc.Selector.intern('app-times', Type.INT, {Type.INT})
category:add_getter('app-double', Type.INT, function(self, result)
  result.value = 2 * Gassoc.get_int(self, rating)
end)
category:set_coercion('app-rating', function(_, new) new.value = math.min(new.value, 5) end)
category:on_changed('app-rating', function(_, old, new)
  table.insert(log, old.value .. '>' .. new.value)
end)
category:on_constructed(function() table.insert(log, 'made') end)
category:add_method_closure(times, closure(function(self, factor)
  return factor * Gassoc.get_int(self, rating)
end))
assert(category:install())

found, value = Gassoc.get_value(info, rating)
assert(found == false and value.value == 3)

Gassoc.set_value(info, rating, int(9), 'RETAIN')
local double = int(0)
info:get_property('app-double', double)
assert(double.value == 10)
assert(Gassoc.invoke_method(info, Type.NONE, times, {int(3)}).value == 15)

Gio.FileInfo()
assert(category:uninstall())
Gio.FileInfo()
assert(Gassoc.find_key(Gio.FileInfo, 'app-rating') == nil)
assert(table.concat(log, ' ') == '3>5 made')
