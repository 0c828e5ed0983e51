# Adds TLS to compose.yaml. Paths are relative to that file.
services:
  nginx:
    ports: ["443:443"]
    volumes:
      - ./deploy/tls.conf:/etc/nginx/tls.conf:ro
      - ${CERTIFICATES:?set it to the folder of fullchain.pem and privkey.pem}:/etc/nginx/certificates:ro
