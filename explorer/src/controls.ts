// The switches and the options in the page's header, and the tabs of the output.
import { byId, make } from './dom'
import { DESCRIPTIONS, forcedOptions, optionsFor } from './options'
import { CHOICES, type Choices, type Options, type State } from './state'

const SWITCHES = Object.keys(CHOICES) as (keyof Choices)[]

export function onChoice(choose: (change: Partial<Choices>) => void): void {
  for (const name of SWITCHES)
    byId(name).addEventListener('change', event => choose({ [name]: (event.target as HTMLInputElement).value }))
}

export function createOptions(toggle: (change: Partial<Options>) => void): void {
  for (const [name, title] of Object.entries(DESCRIPTIONS)) {
    const box: HTMLInputElement = make('input', {
      type: 'checkbox',
      name,
      onchange: () => toggle({ [name]: box.checked }),
    })
    box.setAttribute('aria-describedby', `about-${name}`)
    byId('options').append(make('label', { title, hidden: true }, box, name))
    byId('about-options').append(
      make('div', { hidden: true }, make('dt', {}, name), make('dd', { id: `about-${name}` }, title)),
    )
  }
}

export function showControls(state: State): void {
  for (const name of SWITCHES) {
    for (const radio of byId(name).querySelectorAll('input')) radio.checked = radio.value === state[name]
  }
  const [offered, forced] = [optionsFor(state), forcedOptions(state.options)]
  for (const box of byId('options').querySelectorAll('input')) {
    const name = box.name as keyof Options
    box.parentElement!.hidden = byId(`about-${name}`).parentElement!.hidden = !offered.includes(name)
    box.disabled = name in forced
    box.checked = forced[name] ?? state.options[name]
  }
  for (const pane of CHOICES.pane) byId(pane).hidden = pane !== state.pane
  byId('about-data').textContent =
    `for the preview. Functions are methods${state.target === 'vue2' ? ' and filters' : ''}.`
  byId('data-section').hidden = state.kind !== 'template'
}
