process.env.NODE_ENV = 'development'
const { compareWithPipeline } = await import('./pipeline.mjs')

compareWithPipeline(false, { same: 502, refusedByOfficial: 7 })
