problem_format_version: 2025-09
name: "Hey Kakao"
uuid: 529a27d9-f9c6-394f-96ce-1afd688756cc
