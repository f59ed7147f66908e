// From a type of TypeScript's checker to the props or events that it declares.

/** As `olivine_sfc`'s `types/checked.rs` reads it. */
export interface Answer {
  props: { name: string; isRequired: boolean; types: string[] }[]
  /** The events that its call signatures name, if it has any. */
  called?: string[]
  dependencies: string[]
}

const UNKNOWN = 'Unknown'

/** Throws if the keys, or whether a prop takes a boolean, cannot be told. */
export function readType({ TypeFlags, SymbolFlags }: any, checker: any, asked: any): Omit<Answer, 'dependencies'> {
  const parts = (type: any, flag: number): any[] => (type.flags & flag ? (type.getTypes?.() ?? type.types) : [type])
  const cases = (type: any): any[] => parts(type, TypeFlags.Union)
  const isGeneric = (type: any) =>
    parts(type, TypeFlags.Intersection).some(({ flags }) => flags & TypeFlags.Instantiable & ~TypeFlags.StringLike)
  const isFaulty = (type: any) => type.flags & TypeFlags.Any && type.intrinsicName !== 'any'
  // Boolean comes first, so that an attribute with no value is `true` even for a prop that takes strings too.
  const primitives = Object.entries({
    Boolean: TypeFlags.BooleanLike,
    String: TypeFlags.StringLike,
    Number: TypeFlags.NumberLike,
    BigInt: TypeFlags.BigIntLike,
    Symbol: TypeFlags.ESSymbolLike,
    null: TypeFlags.Null,
  })

  function constructors(type: any, isRequired: boolean): string[] {
    if (isGeneric(type)) {
      const bound = checker.getBaseConstraintOfType(type)
      return bound && !isGeneric(bound) ? cases(bound).flatMap(it => constructors(it, isRequired)) : [UNKNOWN]
    }
    if (type.flags & TypeFlags.VoidLike) return isRequired ? [UNKNOWN] : []
    const primitive = primitives.find(([, flag]) =>
      parts(type, TypeFlags.Intersection).some(({ flags }) => flags & flag),
    )
    if (primitive) return [primitive[0]]
    if (checker.isArrayType(type) || checker.isTupleType(type)) return ['Array']
    if (type.getCallSignatures().length + type.getConstructSignatures().length > 0) return ['Function']
    // `{}` and `{ length: number }` take primitives as well.
    const isObject = type.flags & (TypeFlags.Object | TypeFlags.Intersection | TypeFlags.NonPrimitive)
    return [isObject && !checker.isTypeAssignableTo(checker.getStringType(), type) ? 'Object' : UNKNOWN]
  }

  const members = cases(asked)
  const symbols = new Map<string, any[]>()
  for (const member of members) {
    if (isFaulty(member) || member.flags & TypeFlags.Any) throw new Error('It cannot work the type out either.')
    if (isGeneric(member)) throw new Error('The keys depend on a type parameter of the component.')
    const properties = member.flags & (TypeFlags.Object | TypeFlags.Intersection) && checker.getPropertiesOfType(member)
    if (!properties || (properties.length === 0 && checker.getIndexInfosOfType(member).length > 0))
      throw new Error('It is not the type of an object with named properties.')
    for (const symbol of properties)
      if (!/^__[@#]/.test(symbol.escapedName)) symbols.set(symbol.name, [...(symbols.get(symbol.name) ?? []), symbol])
  }

  const props = [...symbols].map(([name, list]) => {
    const isRequired = list.length === members.length && list.every(({ flags }) => !(flags & SymbolFlags.Optional))
    const types = list.flatMap(symbol => cases(checker.getTypeOfSymbol(symbol)))
    if (types.some(isFaulty)) throw new Error(`It cannot work out the type of \`${name}\`.`)
    const found = new Set(types.flatMap(type => constructors(type, isRequired)))
    return { name, isRequired, types: [...(found.delete('Boolean') ? ['Boolean'] : []), ...found] }
  })
  const calls = members.flatMap(member => member.getCallSignatures())
  const names = calls.flatMap(call => (call.parameters.length > 0 ? cases(call.getTypeParameterAtPosition(0)) : []))
  if (names.some(({ flags }) => !(flags & TypeFlags.StringOrNumberLiteral)))
    throw new Error('The first parameter of a signature is not a list of names.')
  return { props, called: calls.length > 0 ? [...new Set(names.map(({ value }) => String(value)))] : undefined }
}
