// The ways to compile and run one component. All must agree with the first.
import { createRequire } from 'node:module'
import { VAPOR_VERSION, requireOf } from '../versions/support.mjs'

const require = createRequire(import.meta.url)

/** The file of each runtime. */
export const RUNTIMES = {
  development: require.resolve('vue/dist/vue.runtime.esm-browser.js'),
  production: require.resolve('vue/dist/vue.runtime.esm-browser.prod.js'),
  vaporDevelopment: requireOf(VAPOR_VERSION).resolve('./dist/vue.runtime-with-vapor.esm-browser.js'),
  vaporProduction: requireOf(VAPOR_VERSION).resolve('./dist/vue.runtime-with-vapor.esm-browser.prod.js'),
}

const development = {}
const production = { isProd: true }
const vapor = { vapor: true, vueVersion: VAPOR_VERSION }

/**
 * `client` and `server` are options of `compileSfc`. With `server`, the page starts from the server's HTML.
 * With `client`, the function `create` of the `runtime` makes the app, and the steps are played.
 */
export const MODES = {
  development: { runtime: 'development', create: 'createApp', client: development },
  production: { runtime: 'production', create: 'createApp', client: production },
  'server in development': { runtime: 'development', server: development },
  'server in production': { runtime: 'production', server: production },
  'hydration in development': {
    runtime: 'development',
    create: 'createSSRApp',
    client: development,
    server: development,
  },
  'hydration in production': { runtime: 'production', create: 'createSSRApp', client: production, server: production },
  'Vapor in development': { runtime: 'vaporDevelopment', create: 'createVaporApp', client: vapor },
  'Vapor in production': { runtime: 'vaporProduction', create: 'createVaporApp', client: { ...vapor, ...production } },
}
