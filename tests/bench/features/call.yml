# Generated account 742, which is the same in a business of any size.
steps:
  - tool: business_info
  - tool: verify_identity
    arguments: { account_last4: "0742", zip: "00742" }
