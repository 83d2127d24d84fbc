import { explainRules, type Scenario } from '../../env/index.ts';
import { sentencesOf } from '../words/rules.ts';

/** A long rule is easier to look things up in with a line for each sentence. */
const paragraphsOf = (text: string) => (sentencesOf(text).length > 3 ? sentencesOf(text) : [text]);

/** The special rules in force, with those of one title under one heading. */
export function RuleList({ scenario }: { scenario: Scenario }) {
  const rules = explainRules(scenario);
  return (
    <dl class="rule-list">
      {[...new Set(rules.map(({ title }) => title))].map((title) => (
        <div key={title}>
          <dt>{title}</dt>
          {rules
            .flatMap((rule) => (rule.title === title ? paragraphsOf(rule.text) : []))
            .map((text, place) => (
              <dd key={place}>{text}</dd>
            ))}
        </div>
      ))}
    </dl>
  );
}

/** For the first screen. */
export function SpecialRules({ scenario }: { scenario: Scenario }) {
  if (!scenario.rules?.some(({ optional }) => !optional)) return null;
  return (
    <section class="special-rules panel" aria-label="Special rules" tabindex={0}>
      <h3>Special rules</h3>
      <RuleList scenario={scenario} />
    </section>
  );
}
