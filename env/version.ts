/** Changes with anything that an agent could feel: rules, actions, random streams or encodings. */
export const ENVIRONMENT_VERSION = 2;
