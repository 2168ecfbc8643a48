// The external API. It runs in a separate process, so that its CPU time is not measured.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const cars = ["Hatchback", "Estate", "Van"].map((label) => ({ token: `car-${label}`, label }));
const reservations = {};

async function handleRequest(request) {
  if (request.url === "/counts") return reservations;
  if (request.method === "GET") return { cars };
  const { customer, car_token } = await json(request);
  reservations[customer] = (reservations[customer] ?? 0) + 1;
  return { number: reservations[customer], car_token };
}

const server = createServer(async (request, response) => {
  response
    .setHeader("content-type", "application/json")
    .end(JSON.stringify(await handleRequest(request)));
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
process.on("disconnect", () => process.exit());
