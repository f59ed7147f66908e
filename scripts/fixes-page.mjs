// The part of docs/fixes.md that is written from the table of fixes. `npm run build:dev` keeps it up to date.

const PART =
  /(<!-- The tables from here on are written by `npm run build:dev`.*?-->\n)[^]*?(<!-- End of those tables\. -->)/

/**
 * @param {string} page The text of docs/fixes.md.
 * @param {{ describeFixes(): string }} addon
 */
export function withFixes(page, addon) {
  /** @type {Record<'name' | 'area' | 'official' | 'right' | 'source', string>[]} */
  const fixes = JSON.parse(addon.describeFixes())
  const row = (/** @type {string[]} */ ...cells) =>
    `| ${cells.map(cell => cell.replaceAll('|', '\\|')).join(' | ')} |\n`
  const tables = [...new Set(fixes.map(fix => fix.area))].map(area => {
    const rows = fixes
      .filter(fix => fix.area === area)
      .map(fix => row(`\`${fix.name}\``, fix.official, fix.right, fix.source))
    const head = row('Name', 'The official compiler', 'Olivine', 'Source') + row('---', '---', '---', '---')
    return `\n### ${area}\n\n${head}${rows.join('')}`
  })
  if (!PART.test(page)) throw new Error('docs/fixes.md has lost the comments around its tables.')
  return page.replace(PART, (_, start, end) => `${start}${tables.join('')}\n${end}`)
}
