version: "2"
tools:
  - id: loan_cars
    tool:
      title: Loan cars
      description: List the loan cars that are free on a date.
      input_schema:
        type: object
        properties:
          date: { type: string, format: date }
        required: [date]
    request:
      method: GET
      url: API_URL/cars
      allow_insecure_http: true
      map:
        query: { date: $.date }

  - id: reserve_loan_car
    tool:
      title: Reserve a loan car
      description: Reserve a loan car for the day of a repair.
      input_schema:
        type: object
        properties:
          date: { type: string, format: date }
          car_token: { type: string }
        required: [date, car_token]
    depends_on:
      - tool: loan_cars
        arguments: { date: $.date }
        select: { items_path: $.cars, id_path: $.token, label_path: $.label }
        map: { $.car_token: $.token }
    behavior:
      confirmation:
        preview:
          date: $.date
          car: { source: selection, path: $.label }
    request:
      method: POST
      url: API_URL/reservations
      allow_insecure_http: true
      idempotency: { header: Idempotency-Key }
      map:
        body:
          car_token: $.car_token
          customer: { source: session, path: $.user.name }
    reconcile:
      lookup: { url: "API_URL/reservations/by-key/{key}" }
      settle_ms: 30000
