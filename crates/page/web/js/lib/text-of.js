/** A file's text. Unlike `Blob.text`, a reader heeds the byte-order mark of UTF-16. @type {(file: Blob) => Promise<string>} */
export const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
