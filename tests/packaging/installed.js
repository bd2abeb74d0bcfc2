// SPDX-License-Identifier: LGPL-2.1-or-later

// gjs finds the overrides. Without them, calls would work but leak.

import Gassoc from 'gi://Gassoc?version=1.0';

if (!String(Gassoc.get_value).includes('=>'))
    throw new Error('get_value is not overridden');
