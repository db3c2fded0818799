/** The host refused, and said why. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status As HTTP numbers it, in every home.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
    this.isConflict = status === 409;
  }
}
