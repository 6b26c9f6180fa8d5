// Carries requests to the server. The static site has a file of its own in place of this one.

// licences is the address of the notices for what the page has downloaded, if there are any.
export const licences = null;

// send gives the status and the text of a response. A request with no body is a GET.
export async function send(route, body, signal) {
  const request = body && { method: 'POST', headers: { 'Content-Type': 'application/json' }, body };
  try {
    const response = await fetch(`api/${route}`, { ...request, signal });
    return { status: response.status, body: await response.text() };
  } catch {
    throw new Error('The workbench does not answer. Is "hulldown serve" still running? Your work is kept.');
  }
}
