export const [GONE, CONFLICT, REFUSED, FAILED] = [404, 409, 422, 500];

/** A request that is answered with this status and message, and that changes nothing. */
export class Refusal extends Error {
  constructor(detail, status = REFUSED) {
    super(detail);
    this.status = status;
  }
}
