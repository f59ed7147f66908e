process.env.NODE_ENV = 'production'
const { compareWithPipeline } = await import('./pipeline.mjs')

compareWithPipeline(true, { same: 502, refusedByOfficial: 7 })
