"""As much of PettingZoo's interface as the adapter and its tests use, for a machine that cannot get the library."""


class AECEnv:
    def agent_iter(self):
        while self.agents:
            yield self.agent_selection

    def last(self):
        agent = self.agent_selection
        books = self._cumulative_rewards, self.terminations, self.truncations, self.infos
        return self.observe(agent), *(book[agent] for book in books)

    def _accumulate_rewards(self):
        for agent in self.rewards:
            self._cumulative_rewards[agent] += self.rewards[agent]

    def _was_dead_step(self, action):
        assert action is None
        gone = self.agent_selection
        self.agents.remove(gone)
        for book in self._cumulative_rewards, self.terminations, self.truncations, self.infos:
            book.pop(gone)
        self.rewards = dict.fromkeys(self.agents, 0)
        self.agent_selection = next(iter(self.agents), gone)
