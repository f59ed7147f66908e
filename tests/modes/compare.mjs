// Holds the traces of one case to each other.
import { MODES } from './modes.mjs'

/** What Vue says in development of an app that is valid, but may not do what its author meant. */
const ADVICE =
  /Extraneous non-(props|emits)|Runtime directive used on|Invalid prop|container is empty|v-show used on component/

const complaintOf = trace => trace.complaints.find(complaint => !ADVICE.test(complaint))

/** The first difference of a trace from the `expected` one, or `undefined`. */
function difference(expected, trace, { create }) {
  // HTML alone has no properties, and no steps.
  const [frames, parts] = create ? [expected.frames, ['html', 'properties', 'calls']] : [[expected.frames[0]], ['html']]
  for (const [step, frame] of trace.frames.entries()) {
    const part = parts.find(part => frames[step][part] !== frame[part])
    if (part) return { step, part, expected: frames[step][part], actual: frame[part] }
  }
  const complaint = complaintOf(trace)
  return complaint && { step: 0, part: 'complaints', expected: '', actual: complaint }
}

/** How each mode differs from the first of `modes`. If Vue complains in that one, that is the only difference. */
export function differences(traces, modes = MODES) {
  const [first, ...others] = Object.keys(modes).filter(mode => traces[mode])
  const names = complaintOf(traces[first]) ? [first] : others
  return names.map(mode => ({ mode, ...difference(traces[first], traces[mode], modes[mode]) })).filter(it => it.part)
}
