// The text of the file that was parsed last, which the addon still has. See crates/olivine_bridge/src/last_file.rs.

let text: string | undefined
// Test runners load this module several times for one addon, so each copy counts from a place of its own.
let ticket = Math.floor(Math.random() * 2 ** 50)

/** The ticket under which the addon is to keep `source`. */
export function ticketFor(source: string): number {
  text = source
  return ++ticket
}

/** Makes a call without the text if the addon should have it. If it has not, the call returns `null`. */
export function withSource(
  source: string,
  call: (source: string | undefined, ticket: number) => string | null,
): string {
  return (source === text ? call(undefined, ticket) : null) ?? call(source, ticket)!
}
