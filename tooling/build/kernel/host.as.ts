// The twin of packages/scanner/src/kernel/host.ts: the same functions, as imports of the module.

export declare function kindOf(code: i32): i32;
export declare function report(found: i32, first: i32, second: i32): void;
export declare function roleOf(code: i32): i32;
