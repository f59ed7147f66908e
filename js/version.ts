import { findTarget } from './vue-version'

/** The version of Vue whose code is written, for the project in the working folder. */
export declare const version: string

// Looking for Vue can warn or throw, which a program that never asks is spared.
Object.defineProperty(exports, 'version', {
  enumerable: true,
  get: (): string => findTarget(3, undefined).matched,
})
