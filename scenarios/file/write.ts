import { Document, visit } from 'yaml';
import type { Scenario } from '../../env/scenario.ts';
import { SCENARIO_FORMAT } from './limits.ts';

/** An editable copy, which `parseScenario` reads back to the same battle. It leaves the id to the file's name. */
export function makeScenarioYaml({ id: _id, ...scenario }: Scenario): string {
  const document = new Document({ format: SCENARIO_FORMAT, ...scenario }, { aliasDuplicateObjects: false });
  // One line for each unit and each rule, as in the built-in files.
  visit(document, {
    Map(_, node, ancestors) {
      node.flow = ancestors.length > 3;
    },
    Seq(_, node) {
      node.flow = node.items.every((item) => !(item instanceof Object && 'items' in item));
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
