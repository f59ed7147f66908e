// Draws how many times faster than the official compiler each engine is.

const [WIDTH, LABELS, BAR, GAP, MARGIN] = [720, 180, 18, 12, 16]
const ENGINES = { olivine: ['Olivine', '#5f8f1f'], vize: ['Vize', '#8593a3'] }

/**
 * @param {{ title: string, ratios: Record<string, number> }[]} jobs
 * @returns {string} An SVG image.
 */
export function chart(jobs) {
  const scale = (WIDTH - LABELS - 110) / Math.max(...jobs.map(job => job.ratios.olivine))
  const shapes = [
    `<text x="${MARGIN}" y="26" font-weight="bold">Times faster than the official compiler, from Node, warm</text>`,
  ]
  let y = 44
  for (const { title, ratios } of jobs) {
    shapes.push(`<text x="${MARGIN}" y="${y + 13}">${title}</text>`)
    for (const [engine, [name, color]] of Object.entries(ENGINES).filter(([engine]) => ratios[engine])) {
      const width = Math.round(ratios[engine] * scale)
      shapes.push(`<rect x="${LABELS}" y="${y}" width="${width}" height="${BAR - 2}" rx="2" fill="${color}"/>`)
      shapes.push(`<text x="${LABELS + width + 6}" y="${y + 13}">${name} ${ratios[engine].toFixed(1)}x</text>`)
      y += BAR
    }
    y += GAP
  }
  const background = '<rect width="100%" height="100%" rx="6" fill="#fff"/>'
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y}" font-family="sans-serif" font-size="13" fill="#222">\n${[background, ...shapes].join('\n')}\n</svg>\n`
}
