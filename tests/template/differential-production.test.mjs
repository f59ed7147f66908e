process.env.NODE_ENV = 'production'
const { differentialTests } = await import('./compare.mjs')

differentialTests()
