/** What a list of bots calls each. @param {string} bot */
export const botName = (bot) => (bot === "strong" ? "The strong bot (thinks for seconds an order)" : `The ${bot} bot`);
