const COMMA = 44
const ZERO = 48

/** Reads the fields of a native reply in turn. crates/olivine_bridge/src/reply.rs writes them, and has the format. */
export class Reply {
  private at = 0

  constructor(private readonly fields: string) {}

  number(): number {
    let number = 0
    for (let code; (code = this.fields.charCodeAt(this.at++)) > COMMA; ) number = number * 10 + code - ZERO
    return number
  }

  text(): string {
    const length = this.number()
    return this.fields.slice(this.at, (this.at += length))
  }

  texts(): string[] {
    const texts: string[] = []
    for (let count = this.number(); count > 0; count--) texts.push(this.text())
    return texts
  }

  json<T>(): T | undefined {
    const json = this.text()
    return json ? JSON.parse(json) : undefined
  }

  rest(): string {
    return this.fields.slice(this.at)
  }
}
