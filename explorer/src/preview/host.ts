// Shows a program in a sandboxed frame. Each program gets a new frame, so nothing outlives an edit.
import { byId, make } from '../dom'
import type { Order, Program, Report } from './messages'

const [frames, status] = [byId('frames'), byId('preview-status')]
const downloads = new Map<string, Promise<string>>()
/** The newest frame. Those before it stay in sight until it has mounted. */
let latest: HTMLIFrameElement | undefined

function download(file: string): Promise<string> {
  const text = downloads.get(file) ?? fetch(`vendor/${file}`).then(response => response.text())
  downloads.set(file, text)
  text.catch(() => downloads.delete(file))
  return text
}

async function librariesFor(program: Program): Promise<Order['libraries']> {
  if (program.vue === 2) return { vue: await download('vue2.js') }
  const vue = await download('vue3.js')
  return program.server ? { vue, 'vue/server-renderer': await download('server-renderer.js') } : { vue }
}

function say(text: string, isError: boolean): void {
  status.textContent = text
  status.classList.toggle('error', isError)
}

addEventListener('message', ({ source, data }: MessageEvent<Report | null>) => {
  if (!latest || source !== latest.contentWindow) return
  for (const frame of frames.querySelectorAll('iframe')) if (frame !== latest) frame.remove()
  latest.className = frames.className = ''
  // The first fault is the cause of those after it.
  if (data?.fault && !status.classList.contains('error')) say(String(data.fault), true)
})

/** Leaves the last preview in sight, dimmed, and says why. */
export function suspendPreview(reason: string): void {
  frames.querySelector('.starting')?.remove()
  latest = undefined
  frames.className = 'stale'
  say(reason, true)
}

export function preview(program: Program): void {
  const frame = make('iframe', { title: 'Preview', className: 'starting' })
  frame.sandbox.add('allow-scripts', 'allow-forms')
  frame.src = 'preview.html'
  const start = async (): Promise<void> => {
    const order: Order = { program, libraries: await librariesFor(program) }
    frame.contentWindow?.postMessage(order, '*')
  }
  frame.addEventListener('load', () => start().catch(error => suspendPreview(String(error))), { once: true })
  frames.querySelector('.starting')?.remove()
  frames.append((latest = frame))
  say(program.vue === 3 && program.server ? 'rendered to a string, then hydrated' : '', false)
}
