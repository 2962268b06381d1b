interface Options {
  signal: AbortSignal;
  headers?: Record<string, string>;
  onProgress?: (sent: number) => void;
}

/** Resolves to the text of the server's answer. `fetch` can't report an upload's progress. */
export function put(path: string, body: XMLHttpRequestBodyInit, options: Options): Promise<string> {
  const { signal, headers = {}, onProgress } = options;
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const request = new XMLHttpRequest();
    request.open('PUT', `/api/${path}`);
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded }) => onProgress?.(loaded);
    request.onload = () =>
      request.status === 201 ? resolve(request.response) : reject(new Error(request.response));
    request.onerror = () => reject(new Error('The server could not be reached.'));
    request.onabort = () => reject(signal.reason);
    signal.addEventListener('abort', () => request.abort());
    request.send(body);
  });
}
