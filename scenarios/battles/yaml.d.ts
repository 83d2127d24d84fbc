declare module '*.yaml' {
  const scenario: import('../../env/scenario.ts').Scenario;
  export default scenario;
}
