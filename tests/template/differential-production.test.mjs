import { differentialTests } from './compare.mjs'

differentialTests('production')
