/**
 * The function `F`, which also passes for its official namesake where the official type promises more than either
 * function gives. No call can choose the added signature, so calls are checked against `F` alone.
 */
export type LikeOfficial<F> = ((this: never, ...parameters: any[]) => any) & F

/** The same for a class, of which the project may have another version. */
export type LikeOfficialClass<C> = C & { new (...parameters: any[]): any; prototype: any }
