@rem The npm scripts say "exec", so that no shell stands between npm's signals and the server.
@rem Windows has no such command, and finds this file in its place.
@%*
