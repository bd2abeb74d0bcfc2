// SPDX-License-Identifier: LGPL-2.1-or-later

// The types of gi://Gassoc, with its overrides. They need no declarations of GObject's.

declare module 'gi://Gassoc' {
    namespace Gassoc {
        interface GType { readonly name: string }
        /** A GObject class or interface. */
        interface Class<T = any> { readonly $gtype: GType, readonly prototype: T }
        type Type = GType | { readonly $gtype: GType };
        type Callback = (...args: any[]) => unknown;

        enum Policy {
            ASSIGN = 0, RETAIN_NONATOMIC = 1, COPY_NONATOMIC = 3, RETAIN = 769, COPY = 771,
            WEAK = 772,
        }

        enum MemberKind {
            PROPERTY, COMPUTED, DEPENDENCY, SIGNAL, METHOD, CLASS_METHOD, INTERFACE, ADAPTER, HOOK,
            OVERRIDE,
        }

        class Error {
            static readonly INVALID_TARGET: number;
            static readonly INVALID_NAME: number;
            static readonly INVALID_MEMBER: number;
            static readonly CLASH: number;
            static readonly INSTALLED: number;
            static readonly LIMIT: number;
            static readonly UNSUPPORTED: number;
            static readonly REFUSED: number;
            static readonly NO_METHOD: number;
            static readonly NOT_INSTALLED: number;
            static readonly PERMANENT: number;
            static readonly IN_USE: number;
            readonly code: number;
            readonly message: string;
        }

        class Key<T = unknown> {
            private constructor();
            static 'new'<V = unknown>(name: string, type: Type): Key<V>;
            static intern<V = unknown>(name: string, type: Type): Key<V>;
            get(owner: object): T | undefined;
            set: (owner: object, value: T) => this;
            has(owner: object): boolean;
            delete(owner: object): boolean;
            get_name(): string;
            get_policy(): Policy;
            get_value_type(): GType;
        }

        class Selector {
            private constructor();
            static intern(name: string, returnType: Type, paramTypes: Type[]): Selector;
            get_name(): string;
            get_return_type(): GType;
            get_param_types(): GType[];
        }

        class Category<T = any> {
            private constructor();
            static 'new'<V>(name: string, target: Class<V>): Category<V>;
            install(): boolean;
            uninstall(): boolean;
            is_installed(): boolean;
            get_name(): string;
            get_target(): GType;
            list_members(kind: MemberKind): string[];
            allow_bare_names(): void;
            add<V>(name: string, type: Type, defaultValue?: V, policy?: Policy): Key<V> | null;
            add_full<V>(name: string, nick: string | null, blurb: string | null, type: Type,
                minimum: V | null, maximum: V | null, defaultValue: V | null, flags: number,
                policy?: Policy): Key<V> | null;
            add_property<V>(pspec: object, policy?: Policy): Key<V> | null;
            add_from_template<V>(type: Type, name: string, policy?: Policy): Key<V> | null;
            add_getter_closure(name: string, type: Type, get: (self: T) => unknown): void;
            add_setter_closure(name: string, set: (self: T, value: any) => void): void;
            add_computed_full(name: string, nick: string | null, blurb: string | null, type: Type,
                minimum: number | null, maximum: number | null, flags: number,
                get: Callback | null, set: Callback | null): void;
            add_dependency(computed: string, source: string): void;
            set_listed(property: string): void;
            set_inherited(property: string): void;
            on_changed(property: string, callback: Required<Options<T>>['changed']): void;
            set_coercion(property: string, coerce: Required<Options<T>>['coerce']): void;
            set_tree(parentProperty: string | null, getParent: Tree['parent'],
                listChildren: Tree['children']): void;
            on_constructed(hook: (self: T) => void): void;
            on_dispose(hook: (self: T) => void): void;
            add_signal(name: string, flags: number, returnType: Type, paramTypes: Type[]): void;
            set_default_handler(name: string, handler: Callback): void;
            set_accumulator_closures(name: string, combine: Callback, proceed: Callback | null): void;
            add_method_closure(selector: Selector, method: Callback): void;
            add_class_method_by_type_name(selector: Selector, method: Callback): void;
            add_adapter(iface: Type, factory: (self: T) => object | null): void;
        }

        interface Options<T> {
            policy?: Policy;
            dependsOn?: string | string[];
            changed?: (self: T, oldValue: any, newValue: any) => void;
            coerce?: (self: T, value: any) => unknown;
            inherited?: boolean;
            listed?: boolean;
        }

        interface Signature { param_types?: Type[], return_type?: Type }

        interface Tree {
            property?: string | null;
            parent: (object: any) => object | null;
            children: (object: any) => Iterable<object>;
        }

        interface Meta<T> {
            Properties?: Record<string, object>;
            Options?: Record<string, Options<T>>;
            Signals?: Record<string, Signature & { flags?: number, accumulator?: number }>;
            Methods?: Record<string, Signature>;
            Adapters?: Iterable<[Type, (self: T) => object | null]>;
            Tree?: Tree;
            BareNames?: boolean;
        }

        function category<T>(name: string, target: Class<T>, meta?: Meta<T>,
            members?: new () => object): Category<T>;
        function category<T>(name: string, target: Class<T>, members: new () => object): Category<T>;
        function expose(target: Class): void;

        function get_value<T>(owner: object, key: Key<T>): [boolean, T | null];
        function set_value<T>(owner: object, key: Key<T>, value: T | null, policy?: Policy): boolean;
        function has<T>(owner: object, key: Key<T>): boolean;
        function remove<T>(owner: object, key: Key<T>): boolean;
        function remove_all(owner: object): void;
        function remove_everywhere<T>(key: Key<T>): void;
        function list_keys(owner: object): Key[];
        function type_get_value<T>(type: Type, key: Key<T>): [boolean, T | null];
        function type_set_value<T>(type: Type, key: Key<T>, value: T | null, policy?: Policy): boolean;
        function register_copier_closure(type: Type, copy: Callback): boolean;
        function find_key<T = unknown>(type: Type, name: string): Key<T> | null;
        function reparented(object: object): void;
        function selector_find(name: string): Selector | null;
        function invoke_method(object: object, from: Type | null, selector: Selector,
            args?: unknown[]): [boolean, unknown];
        function invoke_class_method(type: Type, from: Type | null, selector: Selector,
            args?: unknown[]): [boolean, unknown];
        function adapt<T>(object: object, iface: Class<T>): T | null;
        function list_categories(type: Type): Category[];
        function debug_describe(object: object): string;
        function debug_find_cycles(): string[];
        function debug_to_dot(): string;
    }

    export default Gassoc;
}

declare module 'gi://Gassoc?version=1.0' {
    export {default} from 'gi://Gassoc';
}
