// Calls the service. A refusal becomes an Error with the service's own message.
export async function call(path, body) {
  const options = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, options).catch(() => {
    throw new Error("the server does not answer; check that `polyseme serve` is running");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => ({ detail: `${response.status} ${response.statusText}` }));
  throw new Error(refusal.detail);
}
