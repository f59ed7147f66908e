export type Flag = boolean

export interface Branch {
  name: string
  branches?: Branch[]
}
