// olivine/register: from here on, this process gets Olivine wherever it loads Vue 3's @vue/compiler-sfc.
//
// Unlike a package override, this leaves alone what a bundler resolves for the browser.

/** The file that Node loads for that package. The one that Vue 2.7 depends on has another name. */
const OFFICIAL = /[\\/]@vue[\\/]compiler-sfc[\\/]dist[\\/]compiler-sfc\.cjs\.js$/

const isOfficial = (module: NodeJS.Module | undefined): boolean => !!module?.loaded && OFFICIAL.test(module.filename)

if (Object.values(require.cache).some(isOfficial))
  throw new Error('olivine/register comes too late: @vue/compiler-sfc is loaded already. Import it before the tool.')

// Node has no other synchronous hook before 22.15. An `import` of a CommonJS file passes through this one too.
const loadScript = require.extensions['.js']
require.extensions['.js'] = (module, filename) => {
  if (OFFICIAL.test(filename)) module.exports = require('./compiler-sfc')
  else loadScript(module, filename)
}
