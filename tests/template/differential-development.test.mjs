process.env.NODE_ENV = 'development'
const { differentialTests } = await import('./compare.mjs')

differentialTests()
