// Keeps the state in the URL, for links, and in the tab's storage, for reloads.
import { debounced } from './dom'
import { fromFragment, type State, toFragment } from './state'

const KEY = 'olivine-explorer'

interface Stored {
  fragment: string
  /** The text of both kinds of input. A link has only the one in sight. */
  sources: State['sources']
}

function stored(): Stored | null {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? 'null')
  } catch {
    // The browser's settings forbid storage, which leaves the URL.
    return null
  }
}

export function restore(): State {
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
  const last = stored()
  // A reload can come before the URL has caught up with the typing.
  const isSameVisit = last && (navigation?.type === 'reload' || last.fragment === (location.hash || '#'))
  return isSameVisit ? fromFragment(last.fragment, last.sources) : fromFragment(location.hash, {})
}

let fragment = ''
// Browsers limit how often the URL can change.
const showInUrlSoon = debounced(250, () => history.replaceState(null, '', fragment))

export function save(state: State): void {
  fragment = toFragment(state)
  showInUrlSoon()
  try {
    // If the new state does not fit, an old one must not come back in its place.
    sessionStorage.removeItem(KEY)
    sessionStorage.setItem(KEY, JSON.stringify({ fragment, sources: state.sources } satisfies Stored))
  } catch {
    // Storage is forbidden or full, which leaves the URL.
  }
}
