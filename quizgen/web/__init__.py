"""Practice and answer entry in the browser. Everything that lasts is in the database.

`server` (or `workers`) listens, and `app` sends each request through `handling` to a handler in
`pages`. That calls `self_study` or `answering`, which use `storage`, and fills a template from
`views`. `lti` puts the same answer entry inside an LMS. `site` is what all requests share.
"""
