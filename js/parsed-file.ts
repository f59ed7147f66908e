// The file that was parsed last, which the addon keeps. See crates/olivine_bridge/src/parsed_file.rs.

let held: string | undefined
let heldId = 0

/** Notes the number under which the addon has kept `source`. */
export function rememberParsed(source: string, id: number): void {
  held = source
  heldId = id
}

/**
 * Makes a call without the text, if the addon may have that. The call returns `null` if the addon has since parsed a
 * file for another copy of this module, or if the file was too large to keep.
 */
export function withSource(source: string, call: (id: number, text?: string) => string | null): string {
  return (source === held ? call(heldId) : null) ?? call(0, source)!
}
