"use strict";

const page = document.getElementById("api");

SwaggerUIBundle({
  domNode: page,
  url: page.dataset.document,
  // The default would send the document's address to a validator on the internet.
  validatorUrl: null,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = page.dataset.csrf;
    return request;
  },
});
