/** Builds the tool file for the sample API at `url`. Only reservations have a `reconcile.lookup`. */
export function buildSampleToolFile(url: string): string {
  return `
version: "2"
tools:
  - id: demo_parking_spaces
    tool:
      title: Free parking spaces
      description: List the garage's free spaces on a date.
      input_schema:
        type: object
        properties:
          date: { type: string, format: date }
        required: [date]
    request:
      method: GET
      url: ${url}/spaces
      allow_insecure_http: true
      map:
        query: { date: $.date }
    response:
      private_fields: [token]

  - id: demo_reserve_parking
    tool:
      title: Reserve parking
      description: Hold a free space in the garage next door for the day of your appointment.
      input_schema:
        type: object
        properties:
          date: { type: string, format: date, title: Day you are coming }
          token: { type: string }
        required: [date, token]
    trigger_hints: [parking space, park my car, reserve parking]
    depends_on:
      - tool: demo_parking_spaces
        arguments: { date: $.date }
        select: { items_path: $.spaces, id_path: $.token, label_path: $.label, id_sensitive: true, facts: { space: $.label } }
        map: { $.token: $.token }
        ttl_ms: 600000
    behavior:
      confirmation:
        preview:
          day: $.date
          space: { source: selection, path: $.space }
      recovery: { refresh_dependency: demo_parking_spaces }
    request:
      method: POST
      url: ${url}/reservations
      allow_insecure_http: true
      timeout_ms: 2000
      idempotency: { header: Idempotency-Key }
      map:
        body:
          token: $.token
          customer: { source: session, path: $.user.email }
    reconcile:
      lookup: { url: "${url}/reservations?key={key}" }
      settle_ms: 2000

  - id: demo_order_whitening_kit
    tool:
      title: Order a whitening kit
      description: Order a take-home kit from our shop, to collect at the front desk.
      input_schema:
        type: object
        properties:
          strength: { type: string, enum: [gentle, regular], title: Strength }
          quantity: { type: integer, minimum: 1, maximum: 3, title: How many }
        required: [strength, quantity]
    trigger_hints: [whitening kit, order a kit]
    request:
      method: POST
      url: ${url}/orders
      allow_insecure_http: true
      timeout_ms: 2000
      idempotency: { header: Idempotency-Key }
      map:
        body:
          strength: $.strength
          quantity: $.quantity
          customer: { source: session, path: $.user.email }
`;
}
