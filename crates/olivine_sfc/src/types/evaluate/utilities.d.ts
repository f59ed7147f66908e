// TypeScript's utility types, so that they work where it is not installed.
export type Array<Item> = Item[]
export type ReadonlyArray<Item> = readonly Item[]
export type PropertyKey = string | number | symbol
export type NoInfer<Type> = Type
export type NonNullable<Type> = Type & {}
export type Awaited<Type> = Type extends PromiseLike<infer Value> ? Awaited<Value> : Type

export type Partial<Type> = { [Key in keyof Type]?: Type[Key] }
export type Required<Type> = { [Key in keyof Type]-?: Type[Key] }
export type Readonly<Type> = { readonly [Key in keyof Type]: Type[Key] }
export type Pick<Type, Keys extends keyof Type> = { [Key in Keys]: Type[Key] }
export type Omit<Type, Keys> = Pick<Type, Exclude<keyof Type, Keys>>
export type Record<Keys extends PropertyKey, Value> = { [Key in Keys]: Value }

export type Exclude<Union, Unwanted> = Union extends Unwanted ? never : Union
export type Extract<Union, Wanted> = Union extends Wanted ? Union : never

export type Parameters<Callee> = Callee extends (...list: infer List) => any ? List : never
export type ReturnType<Callee> = Callee extends (...list: any) => infer Result ? Result : any
export type ConstructorParameters<Class> = Class extends abstract new (...list: infer List) => any ? List : never
export type InstanceType<Class> = Class extends abstract new (...list: any) => infer Instance ? Instance : any
