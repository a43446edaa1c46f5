/** Has the browser save a file. @type {(file: Blob, name: string) => void} */
export function download(file, name) {
  Object.assign(document.createElement('a'), { href: URL.createObjectURL(file), download: name }).click();
}
