// The build turns these shipped files into modules, so that they go wherever a user's bundler takes the code.

declare module '*.safetensors' {
  const base64: string;
  export default base64;
}

declare module '*.woff2' {
  const base64: string;
  export default base64;
}

declare module '*?text' {
  const text: string;
  export default text;
}

/** The script of a `js` export. */
declare module '*.text.js' {
  const source: string;
  export default source;
}

/** The module that an AssemblyScript file compiles to. */
declare module '*?wasm' {
  const base64: string;
  export default base64;
}
