import { differentialTests } from './compare.mjs'

differentialTests('development')
