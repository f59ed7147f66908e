const COMMA = 44
const ZERO = 48

/** Reads the fields of a native reply in turn. crates/olivine_bridge/src/reply.rs writes them, and has the format. */
export class Reply {
  readonly code: string
  private at: number

  constructor(private readonly whole: string) {
    let end = whole.length - 1
    while (whole.charCodeAt(end) > COMMA) end--
    this.at = end + 1
    this.at = end - this.number()
    this.code = whole.slice(0, this.at)
  }

  number(): number {
    const { whole } = this
    let number = 0
    for (let code; this.at < whole.length && (code = whole.charCodeAt(this.at++)) > COMMA;)
      number = number * 10 + code - ZERO
    return number
  }

  text(): string {
    const length = this.number()
    return this.whole.slice(this.at, (this.at += length))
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
}
