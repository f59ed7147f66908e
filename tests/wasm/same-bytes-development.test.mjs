import { sameBytesTests } from './same-bytes.mjs'

sameBytesTests('development')
