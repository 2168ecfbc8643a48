# A kennel keeps its stays in its own system. Customers pick a day, then a room, then confirm.
version: "2"
tools:
  - id: free_rooms
    tool:
      title: Free rooms
      description: See which rooms are free on a day.
      input_schema:
        type: object
        properties:
          day: { type: string, format: date }
        required: [day]
    request:
      method: GET
      url: https://api.kennel.example/rooms
      auth: { type: api-key, env: KENNEL_API_KEY }
      map:
        query: { day: $.day }
    response:
      private_fields: [door_code]

  - id: book_stay
    tool:
      title: Book a stay
      description: Book a room for your dog for one night.
      input_schema:
        type: object
        properties:
          day: { type: string, format: date, title: Day of arrival }
          dog: { type: string, maxLength: 40, title: Your dog's name }
          room_token: { type: string }
        required: [day, dog, room_token]
    depends_on:
      - tool: free_rooms
        arguments: { day: $.day }
        select: { items_path: $.rooms, id_path: $.token, label_path: $.name, id_sensitive: true }
        map: { $.room_token: $.token }
    behavior:
      recovery: { refresh_dependency: free_rooms }
    request:
      method: POST
      url: https://api.kennel.example/stays
      auth: { type: api-key, env: KENNEL_API_KEY }
      idempotency: { header: Idempotency-Key }
      map:
        body:
          room: $.room_token
          dog: $.dog
          owner: { source: session, path: $.user.email }
    response:
      output_schema: { type: object, required: [stay] }
    reconcile:
      lookup: { url: "https://api.kennel.example/stays/by-key/{key}" }
      settle_ms: 60000
